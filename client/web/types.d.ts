// The types that several modules share. Those of messages, in `v1` and `pages`, come from the proto
// files by way of tests/web/check.sh.

/** What an element may hold. False, null and undefined are left out. */
type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = { style?: Record<string, string | number>; [name: string]: unknown };
/** A column of a table: its heading, the cell of a row, and the class of both. */
type Column<Row> = [heading: Child, cell: (row: Row, place: number) => Child, kind?: string];

type Point = { x: number; y: number };
type Paint = { colour: string; ink: string };
/** A bot as it is shown. The letter keeps any reader from depending on colour alone. */
type Tagged = { name: string; letter: string; paint: Paint };
type Entrant = Tagged & pages.ReportedRun & { number: number };
type Battler = Tagged & { number: number; summary: v1.BattleBotSummary };

/** Draws a game of either kind, which may still be growing. */
interface GameView {
  readonly unit: "step" | "turn";
  readonly first: number;
  readonly last: number;
  /** Steps a second that people can follow. */
  readonly pace: number;
  readonly board: import("./game/board.js").Board;
  /** The figures that go beside the board. */
  readonly state: HTMLElement;
  /** The snakes have got `share` of the way to the next step. */
  draw(step: number, share: number): void;
}

/** What a replay's page tells of a whole game. */
interface Story {
  view: GameView;
  title: string;
  facts: string;
  outcome: Child;
  /** `jump` makes a button that goes to a step. */
  ending(jump: (words: string, step: number) => Child): Child;
  legend: Child;
  /** Shapes on a picture that is 500 wide and 100 high, under the class and the words of their key. */
  timeline: [kind: string, words: string, shapes: Child][];
  /** Where P and N go, and what happens there. */
  stops: number[];
  stopName: string;
  /** Where W goes. */
  turningPoint?: number;
  extra?: Child;
  onStep?(step: number): void;
}

type Cell = [x: number, y: number];
type TurnMethod = "Play" | "PlayBattles" | "SubmitEntry" | "JoinLadder";

/** A turn as a bot's runner is told of it: RunnerLine of client/cli/bots/state_line.h. */
interface News {
  game: number; step: number; seat: number; mode: string; map: string; is_first: boolean; bot_seed: number;
  width: number; height: number; apples: Cell[]; walls: Cell[]; hazards: Cell[]; hazard_damage: number;
  snakes: { body: Cell[]; health: number; is_alive: boolean }[];
  /** Only a solo game needs these. */
  steps_left?: number; starve_steps?: number; steps_since_apple?: number;
}
type BotFault = { message: string; line?: number; isLate?: boolean };
/** Any fault came after the moves. */
type BotReply = { moves: string; note?: string; fault?: BotFault; printed?: string[] };

/** server/http/site.cc puts it before the served script. */
declare const SERVER: { hasTokens: boolean; address: string };

// What Debian's TypeScript and libraries do not declare.
declare const Chart: any;
declare const CodeMirror: any;
declare var trustedTypes: any;
declare module "node:*";
type ChartItem = { datasetIndex: number; dataIndex: number; dataset: { label: string }; raw: any };
declare const DecompressionStream: new (format: "gzip") => TransformStream<Uint8Array, Uint8Array>;
interface Array<T> { findLast(test: (item: T) => boolean): T | undefined }
declare namespace Intl { interface NumberFormatOptions { roundingMode?: string } }
