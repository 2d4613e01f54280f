import type { Cluster } from '@/lib/cluster/model/cluster';
import type { ClusterEvent } from '@/lib/cluster/model/events';
import { Simulation } from '@/lib/cluster/simulation';
import { Session, type EditRequest, type FollowedText, type RunOptions } from './session';
import { runScript } from './shell/execute';

export type { EditRequest, FollowedText, RunOptions };

export interface CommandRequest {
  /** A line as typed, or several. An empty one goes on where a reply with `more` left off. */
  command: string;
  stdin?: string;
}

export interface CommandResult {
  cluster: Cluster;
  events: ClusterEvent[];
  code: number;
  stdout: string;
  stderr: string;
  /** The budget ran out before the ticks did. */
  more: boolean;
  /** The command itself changed nothing; any events are the cluster going on by itself. */
  readOnly: boolean;
  /** For `get -w` and `rollout status`: `stdout` in pieces, each due once that many events have played. */
  follow?: FollowedText[];
  edit?: EditRequest;
}

/** Runs a command, lets the controllers settle, then ticks as asked. Bad input is an exit code, never an exception. */
export function runCommand(
  cluster: Cluster,
  { command, stdin }: CommandRequest,
  options: RunOptions,
): CommandResult {
  const session = new Session(new Simulation(cluster), options);
  const code = runScript(session, command, stdin);
  const more = session.finish();
  const { simulation, stdout, stderr, readOnly, follow, edit } = session;
  return {
    cluster: simulation.snapshot(),
    events: simulation.events,
    code,
    stdout,
    stderr,
    more,
    readOnly,
    ...(follow && { follow }),
    ...(edit && { edit }),
  };
}
