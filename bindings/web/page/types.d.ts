// What the engine is asked, and what it answers. `src/lib.rs` has the other side.

/** Options by their flags' names. */
type Settings = [string, string][];

/** A request as the scripts make it. Any value in it may be a Blob. */
interface Job {
  job: "judge" | "replay" | "play" | "transcribe" | "grade" | "sort";
  settings: Settings;
  [field: string]: unknown;
}

interface Answer<Result> {
  result: Result;
  /** The files that came with it, by name. */
  files: Map<string, Blob>;
}

interface Failure {
  message: string;
  /** As HTML. */
  buttons?: string;
}

interface JudgedRun {
  verdict: string;
  passed: boolean;
  /** Whether it is the one to show first. */
  leads: boolean;
  /** Whether the file is a program, and so has nothing to replay. */
  isSource: boolean;
  /** As HTML. */
  summary: string;
  /** What `hanoi check --json` prints. */
  json: string;
}

interface ReplayedRun {
  /** As HTML. */
  stage: string | null;
  /** As HTML. */
  text: string;
  puzzle: Settings | null;
}

interface Game {
  puzzle: Settings;
  /** Each move as `from * pegs + to`. */
  routes: number[];
}

interface GameState {
  /** Its start is the position now. */
  setting: Setting;
  /** Each peg's disks, bottom first, unless any other tower will do. */
  goal: number[][] | null;
  moves: number;
  /** Why the last move was not made. */
  refusal: string | null;
  solved: boolean;
  left: string | null;
  /** From the puzzle's start. */
  fewest: string | null;
  hint: [number, number] | null;
}

/** The cells of a roster, by their headings. */
type Cells = Record<string, string>;

interface RosterRow {
  student: string;
  id: string | null;
  cells: Cells;
}

interface GradedStudent {
  /** The name of their page in the feedback. */
  page: string;
  title: string;
  /** Its `why` says what needs a look. */
  row: RosterRow;
  needsLook: boolean;
  /** The override, if they have one. */
  points: number | null;
  maxPoints: number;
  comment: string | null;
  files: string[];
  /** Each is a sentence, and the cells that it would set. */
  offers: [string, Cells][];
}

/** A file, or else a folder. */
interface Dropped {
  path: string;
  file?: File;
  inside?: Dropped[];
}

/** One of the page's three uses. */
interface View {
  /** Works its result out anew, from the settings. */
  refresh(): void;
  /** Takes what was dropped on the page. */
  take?(dropped: Dropped[]): void;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

interface FileSystemDirectoryHandle {
  values(): AsyncIterable<FileSystemFileHandle | FileSystemDirectoryHandle>;
}
