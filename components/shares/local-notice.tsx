import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';
import { RichText } from '../ui/rich-text';

export function LocalLinkNotice(): ReactNode {
  return (
    <Notice title="Only this computer can open these links">
      <RichText text="Start Setpoint with `HOST=0.0.0.0` (or `--host 0.0.0.0`) to serve your network, or set `SETPOINT_URL` to its public address." />
    </Notice>
  );
}
