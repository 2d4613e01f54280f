import type { ReactNode } from 'react';
import { Notice } from './notice';

export function LocalOnlyNotice(): ReactNode {
  return (
    <Notice tone="warn" title="Only this computer can open links made here">
      To serve your network, start Setpoint with <code className="whitespace-nowrap">--host 0.0.0.0</code>, or
      set <code>SETPOINT_URL</code> to its public address.
    </Notice>
  );
}
