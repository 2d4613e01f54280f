import type { Bookmark } from '@/server/learning/lessons/places';
import type { LessonProgress } from '@/server/learning/progress/progress';

export interface WayIn {
  href: string;
  label: string;
  note: string;
}

/** The home page's one button: the learner's place, or else the first thing that they have left to do. */
export function wayInFor(bookmark: Bookmark | undefined, lessons: LessonProgress[]): WayIn {
  if (bookmark) {
    return {
      href: bookmark.href,
      label: 'Resume',
      note: `${bookmark.lessonTitle}, step ${bookmark.stepNumber}: ${bookmark.stepTitle}`,
    };
  }
  const unwatched = lessons.find(({ completion }) => !completion.steps);
  if (unwatched) {
    const href = `/lessons/${unwatched.id}`;
    return unwatched === lessons[0]
      ? { href, label: 'Start the first lesson', note: 'No sign-up, no cluster, nothing to install.' }
      : { href, label: 'Start the next lesson', note: unwatched.title };
  }
  const unquizzed = lessons.find(({ completion }) => !completion.quiz);
  if (unquizzed)
    return { href: `/lessons/${unquizzed.id}/quiz`, label: 'Take a quiz', note: unquizzed.title };
  return {
    href: '/challenges',
    label: 'Try a challenge',
    note: 'You have watched every lesson and passed every quiz.',
  };
}
