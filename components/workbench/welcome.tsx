import type { ReactNode } from 'react';
import { CommandWords } from '../ui/command-block';
import type { Suggestion } from './actions/suggestions';
import type { RunOptions } from './session/use-bench';

const FIRST_COMMANDS = ['kubectl get all', 'kubectl get nodes', 'help'];

interface WelcomeProps {
  suggestions: Suggestion[];
  onCommand: (command: string, options?: RunOptions) => void;
}

/** What the terminal says before its first command. */
export function Welcome({ suggestions, onCommand }: WelcomeProps): ReactNode {
  return (
    <>
      {suggestions.length > 0 && (
        <div role="group" aria-label="Things to try" aria-live="off" className="mb-3 flex flex-col gap-1.5">
          <p className="eyebrow text-term-muted!">Things to try</p>
          {suggestions.map(({ purpose, command }) => (
            <button
              key={purpose}
              type="button"
              onClick={() => onCommand(command, { catchUp: true })}
              className="rounded-control border border-term-line px-2.5 py-1.5 text-left hover:bg-white/8"
            >
              <span className="block font-medium text-term-ink">{purpose}</span>
              <code className="block text-xs">
                <CommandWords command={command} />
              </code>
            </button>
          ))}
        </div>
      )}
      <p>
        Type kubectl commands here, paste a manifest, or select anything on the stage to act on it. To look
        around:
      </p>
      <p className="mt-1.5 flex flex-wrap gap-1.5">
        {FIRST_COMMANDS.map((command) => (
          <button
            key={command}
            type="button"
            onClick={() => onCommand(command)}
            className="min-h-6 rounded-md bg-white/8 px-2 font-mono text-xs text-term-ink hover:bg-white/15"
          >
            {command}
          </button>
        ))}
      </p>
    </>
  );
}
