import type { ReactNode } from 'react';

const MARKED = /(`[^`]+`|\*\*[^*`]+\*\*)/;

const LONG_CODE = 28;

/** A long field path may wrap after a dot or a slash. */
function breakable(code: string): ReactNode {
  if (code.length <= LONG_CODE) return code;
  return code.split(/(?<=[./])/).flatMap((piece, index) => [piece, <wbr key={index} />]);
}

/** Text in which backticks mark code and double asterisks a term being defined. Nothing else is markup. */
export function RichText({ text }: { text: string }): ReactNode {
  return text.split(MARKED).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`') ? (
      <code
        key={index}
        className="rounded-sm bg-ink/6 box-decoration-clone px-[0.25em] py-px text-[0.88em] wrap-anywhere"
      >
        {breakable(part.slice(1, -1))}
      </code>
    ) : (
      <strong key={index} className="font-semibold text-ink">
        {part.slice(2, -2)}
      </strong>
    );
  });
}
