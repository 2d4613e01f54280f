import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** Dark on light in both themes, since many cameras read nothing else. */
export function QrCode({ link, className }: { link: string; className: string }): ReactNode {
  const { data, size } = encode(link, { ecc: 'M', border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg
      role="img"
      aria-label={`QR code for ${link}`}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className={`aspect-square shrink-0 rounded-card border bg-white ${className}`}
    >
      <path d={modules} className="fill-black" />
    </svg>
  );
}
