import { classroomHoldings } from '../classrooms/holdings';
import { challengeHoldings } from '../learning/challenges/holdings';
import { lessonHoldings } from '../learning/lessons/holdings';
import { quizHoldings } from '../learning/quizzes/holdings';
import { scenarioHoldings } from '../scenarios/holdings';
import { shareHoldings } from '../shares/holdings';
import type { Holdings } from './holdings';

interface Capability {
  /** Its key in a user's downloaded data. */
  key: string;
  label: string;
  holdings: Holdings;
}

/** Everything that keeps something for a user. Merging, downloading and deleting all go through this list. */
export const CAPABILITIES: Capability[] = [
  { key: 'lessons', label: 'Lesson progress', holdings: lessonHoldings },
  { key: 'quizzes', label: 'Quiz attempts', holdings: quizHoldings },
  { key: 'challenges', label: 'Challenge attempts', holdings: challengeHoldings },
  { key: 'scenarios', label: 'Saved clusters', holdings: scenarioHoldings },
  { key: 'links', label: 'Share links', holdings: shareHoldings },
  { key: 'classes', label: 'Classes', holdings: classroomHoldings },
];
