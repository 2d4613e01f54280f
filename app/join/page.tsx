import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AskForCode } from '@/components/classroom/joining/join-page';

export const metadata: Metadata = { title: 'Join a class' };

export default function AskForCodePage(): ReactNode {
  return <AskForCode />;
}
