import type { ReactNode } from 'react';
import { RichText } from './rich-text';

export function Paragraphs({ texts }: { texts: string[] }): ReactNode {
  return texts.map((text) => (
    <p key={text}>
      <RichText text={text} />
    </p>
  ));
}
