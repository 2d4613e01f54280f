import type { ReactNode } from 'react';
import { RichText } from '../ui/rich-text';

export function Paragraphs({ texts, className }: { texts: string[]; className?: string }): ReactNode {
  return texts.map((text) => (
    <p key={text} className={className}>
      <RichText text={text} />
    </p>
  ));
}
