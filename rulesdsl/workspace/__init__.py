"""What the shells ask. The command line, the language server and the workbench import this
package and the public API, and nothing else of ours, so that whatever one can do the others get
from the same call.

`workspace.Workspace` answers the questions that read or write a folder's files, within what its
`folder` allows, `language` those of an editor, and `screens` those of the workbench's page.
`publishing` gathers what a site needs.

`play_report`, `odds_report`, `check_report`, `diff_report`, `games_report` and
`strategy_report` put answers into the words and figures that a shell shows, and `table_report`
narrates a managed game. `shared` and `page_parts` only pass on helpers from the packages below.
"""
