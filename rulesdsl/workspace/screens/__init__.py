"""All that the workbench's page shows, as JSON. The page draws it, and knows no rules.

`bench.Workbench` is the way in: it gives each question to the function of that name, with a
`request` that has the folder, the drafts and the rules chosen. Every question carries all that it
depends on, so any process can answer it, and what is kept between them only saves time.

- `files` lists, opens and saves; `choosing` has the games and layers, and writes a league.
- `ballgame` is a managed game, which `scoreboard` draws.
- `single_play` is one chart's form, odds and roll, with real players from `casting`. Both
  put their `questions` alike.
- `printed` is a chart as the book has it, and changes its rows.
- `writing` is for the editor, and `review` says what a file does.
- `importing` shows a sheet's reading.
"""
