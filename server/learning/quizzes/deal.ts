import { createHash, randomInt } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Question } from '@/lib/lessons/quiz/question';
import { Random } from '@/lib/lessons/quiz/random';
import { drawVariant, optionOrder, type Wording } from '@/lib/lessons/quiz/variant';
import { db } from '../../db/client';
import { pack, type Card } from './stored';
import { rememberWording } from './wordings';

// Simulating costs far more than a request, so a process draws each variant of a deck once and deals it many times.
const DECK_SIZE = 40;
/** A variant is not dealt again until this many other learners have had theirs. */
const NEIGHBOURS = 12;
/** Nor to a learner who had it in this many of their latest attempts. */
export const RETAKES = DECK_SIZE - NEIGHBOURS - 8;

interface Filed {
  variantId: string;
  wording: Wording;
}

interface Deck {
  variants: Map<number, Promise<Filed>>;
  lastDealt: number[];
}

const decks = new Map<string, Deck>();

async function file(question: Question, seed: number): Promise<Filed> {
  await letOthersRun();
  const { wording, scene, playback } = drawVariant(question, seed);
  const texts = { question: pack(wording), scene: pack(scene), playback: pack(playback) };
  const variantId = createHash('sha256')
    .update(texts.question)
    .update(texts.playback)
    .digest('base64url')
    .slice(0, 22);
  await db().$executeRaw`
    INSERT INTO "QuestionVariant" (id, "questionId", question, scene, playback)
    VALUES (${variantId}, ${question.id}, ${texts.question}, ${texts.scene}, ${texts.playback})
    ON CONFLICT DO NOTHING`;
  rememberWording(variantId, wording);
  return { variantId, wording };
}

function variantOf(deck: Deck, question: Question, seed: number): Promise<Filed> {
  const known = deck.variants.get(seed);
  if (known) return known;
  const filing = file(question, seed);
  deck.variants.set(seed, filing);
  filing.catch(() => deck.variants.delete(seed));
  return filing;
}

function chooseSeed(deck: Deck, seen: number[], random: Random): number {
  const taken = new Set([...deck.lastDealt, ...seen]);
  const seed = random.pick(
    Array.from({ length: DECK_SIZE }, (_, index) => index).filter((one) => !taken.has(one)),
  );
  deck.lastDealt = [seed, ...deck.lastDealt].slice(0, NEIGHBOURS);
  return seed;
}

/** A variant of each question. `earlier` holds the learner's latest hands, `RETAKES` at most. */
export async function deal(questions: readonly Question[], earlier: Card[][]): Promise<Card[]> {
  const random = new Random(randomInt(2 ** 32));
  const hand: Card[] = [];
  for (const question of questions) {
    const deck = decks.get(question.id) ?? { variants: new Map(), lastDealt: [] };
    decks.set(question.id, deck);
    const seen = earlier.flatMap(
      (cards) => cards.find((card) => card.questionId === question.id)?.seed ?? [],
    );
    const seed = question.generated ? chooseSeed(deck, seen, random) : 0;
    const { variantId, wording } = await variantOf(deck, question, seed);
    hand.push({ questionId: question.id, variantId, seed, order: optionOrder(wording, random) });
  }
  return hand;
}
