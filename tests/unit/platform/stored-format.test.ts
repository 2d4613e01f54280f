import { expect, test } from 'vitest';
import { INLINE, NewerFormatError, StoredFormat, under } from '@/lib/stored-format';

const first = new StoredFormat<number>([]);
const third = new StoredFormat<string[]>([(count) => `${count} Pods`, (text) => [text]]);

test('older data goes through each later step, and current data through none', () => {
  expect(third.read(first.write(3))).toEqual(['3 Pods']);
  expect(third.read('{"format":2,"data":"4 Pods"}')).toEqual(['4 Pods']);
  expect(third.read(third.write(['5 Pods']))).toEqual(['5 Pods']);
});

test('newer data is refused', () => {
  expect(() => first.read(third.write([]))).toThrow(NewerFormatError);
});

test.each([
  [undefined, '{"format":1,"data":{"pods":3}}'],
  [under('value'), '{"format":1,"value":{"pods":3}}'],
  [INLINE, '{"format":1,"pods":3}'],
])('an envelope is written and read as released (%#)', (envelope, text) => {
  const format = new StoredFormat([], envelope);
  expect([format.write({ pods: 3 }), format.read(text)]).toEqual([text, { pods: 3 }]);
});
