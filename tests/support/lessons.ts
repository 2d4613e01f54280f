import { findLesson } from '@/lib/lessons/catalog';
import { playLesson } from '@/lib/lessons/timeline';

export const lessonTimeline = (id: string) => playLesson(findLesson(id)).timeline;
