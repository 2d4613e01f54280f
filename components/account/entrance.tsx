import { Check, GraduationCap, History, MonitorSmartphone } from 'lucide-react';
import type { ReactNode } from 'react';

const GAINS = [
  {
    Icon: MonitorSmartphone,
    title: 'Resume on any device',
    text: 'Your place in each lesson, and your scores.',
  },
  { Icon: History, title: 'Keep every cluster', text: 'Each command you ran, ready to replay or branch.' },
  {
    Icon: GraduationCap,
    title: 'Join a class, or teach one',
    text: 'Assignments, due dates and a gradebook.',
  },
];

/** The logo, drawn out: what is observed overshoots, and settles on what is desired. */
function StepResponse(): ReactNode {
  return (
    <div aria-hidden className="card p-5">
      <div className="flex items-center gap-1.5 text-xs font-medium">
        <span className="mr-auto text-sm font-semibold">A control loop</span>
        <span className="rounded-md bg-sunken px-2 py-1 text-muted">sees 3</span>
        <span className="rounded-md bg-sunken px-2 py-1 text-muted">wants 3</span>
        <span className="flex items-center gap-1 rounded-md bg-good-soft px-2 py-1 text-good">
          <Check className="size-3" /> at rest
        </span>
      </div>
      <svg
        viewBox="0 0 360 140"
        fill="none"
        strokeLinecap="round"
        className="mt-3 w-full font-mono text-[10px]"
      >
        <path
          d="M4 126C52 126 50 14 98 14c36 0 36 62 70 62 28 0 30-32 56-32 24 0 26 11 50 11s30-3 74-3v74z"
          className="fill-accent/8"
        />
        <path d="M4 52h352" strokeDasharray="2 5" className="stroke-edge" />
        <path
          d="M4 126C52 126 50 14 98 14c36 0 36 62 70 62 28 0 30-32 56-32 24 0 26 11 50 11s30-3 74-3"
          strokeWidth="2.5"
          className="stroke-accent"
        />
        <circle cx="348" cy="52" r="9" className="fill-accent/20" />
        <circle cx="348" cy="52" r="4.5" className="fill-accent" />
        <text x="4" y="44" className="fill-muted">
          desired
        </text>
        <text x="142" y="94" className="fill-accent">
          observed
        </text>
      </svg>
    </div>
  );
}

interface EntranceProps {
  title: string;
  lead: ReactNode;
  children: ReactNode;
}

/** The frame of the pages on the way in: a form, and beside it what an account is for. */
export function Entrance({ title, lead, children }: EntranceProps): ReactNode {
  return (
    <div className="grid min-h-[calc(100dvh-var(--spacing-header))] bg-surface lg:grid-cols-2">
      <div className="mx-auto flex w-full max-w-104 min-w-0 flex-col gap-6 px-5 py-8 sm:justify-center">
        <div>
          <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">{title}</h1>
          <p className="mt-2 text-pretty wrap-anywhere text-muted">{lead}</p>
        </div>
        {children}
      </div>
      <div className="dotted hidden place-items-center border-l bg-page p-10 lg:grid">
        <div className="flex w-full max-w-md flex-col gap-8">
          <StepResponse />
          <ul className="flex flex-col gap-5 px-1">
            {GAINS.map(({ Icon, title: gain, text }) => (
              <li key={gain} className="flex items-center gap-3.5">
                <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent">
                  <Icon aria-hidden className="size-5" />
                </span>
                <p className="text-sm text-muted">
                  <span className="block text-[0.9375rem] font-semibold text-ink">{gain}</span>
                  {text}
                </p>
              </li>
            ))}
          </ul>
        </div>
      </div>
    </div>
  );
}
