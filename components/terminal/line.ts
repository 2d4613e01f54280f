import type { History, Moment } from '@/lib/history/history';

/** Output that is due piece by piece, as the events after `from` play. */
export interface Following {
  from: Moment;
  pieces: { event: number; text: string }[];
}

/** A command in the terminal, with what it printed. */
export interface Line {
  key: string;
  command: string;
  stdin?: string;
  state: 'waiting' | 'done' | 'unsent';
  /** The history row that stores it. */
  row?: string;
  code?: number;
  stdout: string;
  stderr: string;
  follow?: Following;
}

export function linesOf({ segments }: History): Line[] {
  return segments
    .filter(({ command }) => command.trim())
    .map(({ id, command, stdin, code, stdout, stderr }) => ({
      key: id,
      row: id,
      state: 'done',
      command,
      stdin,
      code,
      stdout,
      stderr,
    }));
}

export function followedText({ pieces }: Following, played: number): string {
  return pieces.reduce((text, piece) => (piece.event <= Math.max(0, played) ? text + piece.text : text), '');
}
