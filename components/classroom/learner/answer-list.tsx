import { Check, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Answer } from '@/server/classrooms/reports/answers';
import { RichText } from '../../ui/rich-text';

export function AnswerList({ answers }: { answers: Answer[] }): ReactNode {
  return (
    <ol className="mx-4 divide-y border-t text-sm sm:ml-10">
      {answers.map(({ id, prompt, commands, chosen, right, correct, misconception }) => (
        <li key={id} className="flex gap-2 py-3">
          {correct ? (
            <Check role="img" aria-label="Right" className="mt-0.5 size-4 shrink-0 text-good" />
          ) : (
            <X role="img" aria-label="Wrong" className="mt-0.5 size-4 shrink-0 text-bad" />
          )}
          <div className="flex min-w-0 flex-1 flex-col gap-1.5 wrap-anywhere">
            <p className="font-medium">
              <RichText text={prompt} />
            </p>
            {commands.length > 0 && (
              <div className="rounded-control bg-sunken px-2.5 py-1.5 font-mono text-xs text-muted">
                {commands.map((command, index) => (
                  <p key={index} className="line-clamp-2">
                    $ {command}
                  </p>
                ))}
              </div>
            )}
            <dl className="grid grid-cols-[4.5rem_1fr] gap-x-2 gap-y-0.5 text-[0.8125rem]">
              {Object.entries({ Answered: chosen, Right: !correct && right, Believes: misconception }).map(
                ([term, text]) =>
                  text && (
                    <Fragment key={term}>
                      <dt className="text-muted">{term}</dt>
                      <dd className={term === 'Believes' ? 'text-warn' : undefined}>
                        <RichText text={text} />
                      </dd>
                    </Fragment>
                  ),
              )}
            </dl>
          </div>
        </li>
      ))}
    </ol>
  );
}
