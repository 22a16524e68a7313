// The shapes of the page's state, and of the answers that it shares between components.

/**
 * A fault, as Python reports it.
 * @typedef {{message: string, help?: string, severity?: string, code?: string, file?: string, line?: number, cell?: string}} Fault
 *
 * The rules to play by. A league may be `without` some of its layers, or have `no_season`.
 * @typedef {{rules: string, season?: string, layers?: string[], without?: string[], no_season?: boolean}} Choice
 *
 * A file's text, and the stamp of what was on disk when that text began. A text that another tab
 * has just saved or discarded is `passing`, until the file has been read again.
 * @typedef {{text: string, stamp: string | null, passing?: boolean}} Text
 *
 * A game is its setup and its answers. `files` are the texts of the rules that it began with.
 * @typedef {{away: string, home: string, seed: number, manage: string[], dice: string | null}} Setup
 * @typedef {{choice: Choice, files: Record<string, string>, title: string, setup: Setup, answers: string[], seal: string}} Game
 *
 * @typedef {{dice: string, face: string}} Roll
 * @typedef {{value: string, label: string, detail?: string, side?: string}} Option
 * @typedef {{name: string, position: string, ratings: string}} Player
 * @typedef {{key: string, text: string, team: string, hint: string, default: string, choices: Option[], has_advice?: boolean, lineup?: [string, string][], players?: Player[]}} Question
 * @typedef {{role: string, name: string, ratings: string, ranges?: {result: string, rolls: string, lit: boolean}[]}} Card
 * @typedef {{team: string, innings: number[], runs: number, hits: number, errors: number}} Side
 * @typedef {{title: string, over: boolean, final: string, sides: Side[], innings: number, inning: number, bottom: boolean, outs: number, names: Record<string, string>, values: string[], now: Card[], before: Card[], runners: Card[], recent: {text: string, rolls: Roll[], rows: string[]}[], plays: [number, boolean, string, number[]][], question: Question | null}} Board
 *
 * Single plays: a situation, and the earlier ones, each with the play or change that ended it.
 * @typedef {{text: string, share: number, percent: string, chance: string, ways?: Odd[]}} Odd
 * @typedef {{chart: string, text: string, values: string, rolls: Roll[], lit: string[], odds: Odd[]}} Play
 * @typedef {{state: Record<string, any>, up: number, play: Play | null}} Past
 * @typedef {{state: Record<string, any>, args: Record<string, Record<string, string>>, teams: string[], up: number, history: Past[]}} Situation
 * @typedef {{key: string, label: string, argument: boolean, question: boolean, choices: string[], value: string, fault: Fault | null}} Field
 * @typedef {{baseball: boolean, has_cards: boolean, teams: string[], names: Record<string, string>, dice: string[], inputs: Field[], refusal: string, fitting: Record<string, any> | null, odds: Odd[], summary: Record<string, string>, opening: Question | null}} Form
 *
 * A printed chart.
 * @typedef {{text: string, chance: string, mark: string, ids: string[], typed: string}} Cell
 * @typedef {{cells: Cell[], lines: Line[], simple: boolean, words: string, marks: string[], ids: string[], steps?: string, said?: string}} Row
 * @typedef {{number: number, table: boolean, heads: string[], parts: [number, number][], rows: Row[], can_change: boolean}} Grid
 * @typedef {{text: string, depth: number, label: string, marks: string[], grid: Grid | null}} Line
 * @typedef {{sections: {title: string, sort: string, marks: string[], lines: Line[]}[], results: {steps: string, title: string}[]}} Printed
 *
 * @typedef {{key: string, title: string, listed: boolean, ticked: boolean, locked: boolean, is_file: boolean, note: string}} Layer
 * @typedef {{files: {name: string, game: string | null, title: string}[], games: {name: string, title: string}[], title: string, league_name: string, game: string, season: string, seasons: string[], layers: Layer[], order: string[], charts: {name: string, title: string}[], whole_games: boolean, faults: Fault[]}} Overview
 *
 * Places in the editor are a line and a character, both from 0.
 * @typedef {[[number, number], [number, number]]} Extent
 * @typedef {{extent: Extent, text: string}} Rewrite
 * @typedef {{extent: Extent, severity: "error" | "warning", message: string, fixes: (Rewrite & {title: string})[]}} Problem
 *
 * A sheet that is being imported, and the corrections to its reading, by table and part.
 * @typedef {{id: number, name: string, data: string, read: Record<string, Record<string, string>>}} Sheet
 *
 * Rules that came in a link. `name` is the file that is proposed, and `files` has all their texts.
 * @typedef {{name: string, files: Record<string, string>}} Proposal
 *
 * @typedef {{text: string, faults?: Fault[], action?: {label: string, run: () => unknown}}} Notice
 * @typedef {{title: string, text: string, yes: string, typed?: string, settle: (answer: string | null) => void}} Dialog
 */

export {};
