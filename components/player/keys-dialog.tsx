import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog';

export function KeysDialog({
  segmentNoun,
  onClose,
}: {
  segmentNoun: string;
  onClose: () => void;
}): ReactNode {
  const keys = [
    ['Space', 'Play or pause'],
    ['← →', `The previous or next ${segmentNoun}`],
    ['Shift ← →', 'The previous or next event'],
    ['R', `Play this ${segmentNoun} again`],
    ['F', 'Fullscreen'],
    ['?', 'This list'],
  ] as const;
  return (
    <Dialog
      title="Keys"
      description="On the stage, the arrow keys go from object to object, and Enter opens one."
      onClose={onClose}
    >
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-2 text-sm">
        {keys.map(([combination, meaning]) => (
          <div key={combination} className="contents">
            <dt className="flex gap-1">
              {combination.split(' ').map((key) => (
                <kbd
                  key={key}
                  className="min-w-7 rounded-md border border-b-2 border-line-strong px-1.5 text-center font-sans text-xs/6"
                >
                  {key}
                </kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
