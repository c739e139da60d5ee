// The data that the pages embed. Pegs count from 0, and disks from 1, the smallest.

interface Setting {
  names: string[];
  /** Each disk's peg, smallest disk first. */
  start: number[];
  /** The peg to mark, if the goal is a tower on one. */
  goal: number | null;
  /** The number that the text gives each disk, smallest disk first. The default is 1, 2, 3. */
  numbers?: number[];
}

/** A line's number, and its text before, in and after the move. */
type Line = [number, string, string, string];

interface Mark {
  frame: number;
  title: string;
  message: string;
}

/** How to act out an illegal move. */
interface Attempt {
  disk: number | null;
  from: number | null;
  to: number | null;
  /** Whether the disk can be picked up at all. */
  lifts: boolean;
}

interface ReplayData {
  setting: Setting;
  /** Each move as `from * pegs + to`, packed. */
  routes: string;
  /** By frame. */
  lines: Record<number, Line | undefined>;
  distances: { floor: string; changes: string } | null;
  /** The frames in which the later detours start. */
  detours: number[];
  waste: Mark | null;
  fault: Mark | null;
  attempt: Attempt | null;
}

interface Call {
  depth: number;
  role: string;
  job: string;
  work: string;
  /** The smallest and the largest. */
  disks: [number, number];
  from: number;
  to: number;
  /** Whether the calls that it makes are left out. */
  folded: boolean;
}

interface TraceData {
  setting: Setting;
  /** In the order in which they are made. */
  calls: Call[];
}

/** What a board draws attention to. */
interface Emphasis {
  /** The smallest and the largest of the disks to outline. */
  disks?: [number, number];
  /** `waste` or `fault`, for the outline's colour. */
  tone?: string;
  attempt?: Attempt | null;
}
