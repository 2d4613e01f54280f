import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '@/server/classrooms/reports/answers';
import { RichText } from '../../ui/rich-text';

export function AnswerList({ answers }: { answers: Answer[] }): ReactNode {
  return (
    <ol className="flex flex-col gap-3 pt-1 pb-4 pl-10 pr-4 text-sm">
      {answers.map(({ id, prompt, commands, chosen, right, correct, misconception }) => (
        <li key={id} className="flex gap-2">
          {correct ? (
            <Check role="img" aria-label="Right" className="mt-0.5 size-4 shrink-0 text-good" />
          ) : (
            <X role="img" aria-label="Wrong" className="mt-0.5 size-4 shrink-0 text-bad" />
          )}
          <div className="min-w-0 wrap-anywhere">
            <p className="text-muted">
              <RichText text={prompt} />
            </p>
            {commands.map((command, index) => (
              <p key={index} className="line-clamp-2 font-mono text-xs text-muted">
                $ {command}
              </p>
            ))}
            <p className="font-medium">
              <RichText text={chosen} />
            </p>
            {!correct && (
              <p className="text-[0.8125rem] text-muted">
                Right: <RichText text={right} />
              </p>
            )}
            {misconception && (
              <p className="text-[0.8125rem] text-warn">
                Believes: <RichText text={misconception} />
              </p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
