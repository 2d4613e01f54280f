import type { Simulation } from '@/lib/cluster/simulation';

export interface EditRequest {
  name: string;
  text: string;
  /** The command to run with the edited text as its standard input. */
  saveCommand: string;
}

/** What the commands of one request share. */
export class Session {
  /** Set to ask the terminal to open its editor. */
  edit: EditRequest | undefined;
  halted = false;

  constructor(readonly simulation: Simulation) {}

  countRead(_text: string): void {}
}
