import { beforeEach, expect, test, vi } from 'vitest';
import { forgetProcessWide } from '@/server/process-wide';
import { fairly } from '@/server/scenarios/fair-share';

let now = 0;
let order: string[];
vi.spyOn(performance, 'now').mockImplementation(() => now);
const work = (user: string, ms: number) => fairly(user, () => (order.push(user), (now += ms)));

beforeEach(() => {
  forgetProcessWide('fair-share');
  order = [];
});

test("after each long command, others go before the same user's next", async () => {
  await work('other', 1);
  const heavy = [work('heavy', 40), work('heavy', 40), work('heavy', 40)];
  await work('other', 1);
  await heavy[1];
  await work('other', 1);
  await heavy[2];
  expect(order).toEqual(['other', 'heavy', 'other', 'heavy', 'other', 'heavy']);
});

test('short commands never wait, and nor does someone who is alone', async () => {
  await Promise.all([
    work('alone', 500),
    work('alone', 500),
    work('quick', 5),
    work('quick', 5),
    work('last', 1),
  ]);
  expect(order).toEqual(['alone', 'alone', 'quick', 'quick', 'last']);
});
