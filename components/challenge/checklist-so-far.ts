import type { Moment } from '@/lib/history/history';
import type { Checklist } from '@/lib/lessons/challenge/judge';

/** The server judges the newest moment. This leaves out what the stage has yet to show. */
export function checklistSoFar(
  { goals, rules, solved }: Checklist,
  reached: (moment: Moment) => boolean,
): Checklist {
  const goalsSoFar = goals.map((goal) =>
    goal.since && !reached(goal.since) ? { ...goal, met: false } : goal,
  );
  return {
    goals: goalsSoFar,
    rules: rules.map((rule) => (rule.breach && !reached(rule.breach.at) ? { ...rule, breach: null } : rule)),
    solved: solved && goalsSoFar.every(({ met }) => met),
  };
}
