'use client';

import { useSyncExternalStore, type ReactNode } from 'react';

type Format = 'date' | 'datetime' | 'relative';

const DATE: Intl.DateTimeFormatOptions = { year: 'numeric', month: 'short', day: 'numeric' };
const DATE_AND_TIME: Intl.DateTimeFormatOptions = {
  ...DATE,
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};
const MINUTES_IN = { day: 1440, hour: 60, minute: 1 } as const;

function relativeText(date: Date): string {
  const minutes = (date.getTime() - Date.now()) / 60_000;
  if (Math.abs(minutes) > 30 * MINUTES_IN.day) return date.toLocaleString(undefined, DATE);
  const unit = (['day', 'hour', 'minute'] as const).find((name) => Math.abs(minutes) >= MINUTES_IN[name]);
  return unit
    ? new Intl.RelativeTimeFormat('en').format(Math.round(minutes / MINUTES_IN[unit]), unit)
    : 'just now';
}

function everyHalfMinute(listener: () => void): () => void {
  const timer = setInterval(listener, 30_000);
  return () => clearInterval(timer);
}

/** A time in the viewer's own zone. The server does not know that zone, so its HTML has UTC. */
export function LocalTime({
  value,
  format = 'datetime',
  className,
}: {
  value: string | Date;
  format?: Format;
  className?: string;
}): ReactNode {
  const date = new Date(value);
  const iso = date.toISOString();
  const text = useSyncExternalStore(
    everyHalfMinute,
    () =>
      format === 'relative'
        ? relativeText(date)
        : date.toLocaleString(undefined, format === 'date' ? DATE : DATE_AND_TIME),
    () => (format === 'datetime' ? `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC` : iso.slice(0, 10)),
  );
  return (
    <time dateTime={iso} className={className}>
      {text}
    </time>
  );
}
