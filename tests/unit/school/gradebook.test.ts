import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { type Gradebook, writeGradebook } from '@/lib/school/gradebook';
import { NOBODY, splitName } from '@/lib/school/person';
import { readRoster } from '@/lib/school/roster/read-roster';

const jose = {
  ...NOBODY,
  ...splitName('Álvarez, José'),
  email: 'j@x.example',
  canvasId: '41',
  studentId: '007',
  login: 'jalv',
  section: 'A',
};

const book: Gradebook = {
  assignments: [
    { title: 'Quiz (1)', points: 10 },
    { title: 'Quiz (1)', points: 2.5 },
  ],
  rows: [
    {
      person: jose,
      standing: 'enrolled',
      marks: [
        { score: 0, status: 'done, late' },
        { score: 2.25, status: 'done' },
      ],
    },
    {
      person: { ...NOBODY, ...splitName('Bo Li'), email: 'bo@x.example' },
      standing: 'left',
      marks: [
        { score: null, status: 'not started' },
        { score: null, status: 'not started' },
      ],
    },
  ],
};

test.each([
  [
    'csv',
    [
      'Name,Email,Student ID,Section,Standing,Quiz [1],Quiz [1]: status,Quiz [1] #2,Quiz [1] #2: status,Total,Points possible',
      'José Álvarez,j@x.example,007,A,enrolled,0,"done, late",2.25,done,2.25,12.5',
      'Bo Li,bo@x.example,,,left,,not started,,not started,,12.5',
    ],
  ],
  [
    'canvas',
    [
      'Student,ID,SIS User ID,SIS Login ID,Section,Quiz [1],Quiz [1] #2',
      'Points Possible,,,,,10,2.5',
      '"Álvarez, José",41,007,jalv,A,0,2.25',
      '"Li, Bo",,,bo@x.example,,,',
    ],
  ],
  [
    'moodle',
    [
      'First name,Last name,ID number,Email address,Quiz [1],Quiz [1] #2',
      'José,Álvarez,007,j@x.example,0,2.25',
      'Bo,Li,,bo@x.example,,',
    ],
  ],
] as const)('%s', (format, lines) => {
  expect(writeGradebook(book, format)).toBe(`\ufeff${lines.join('\r\n')}\r\n`);
});

test('Canvas gets back every identity column that it gave, in its order', async () => {
  const person = { ...jose, email: '', integrationId: 'i-1', rootAccount: 'school.example' };
  const file = writeGradebook(
    { assignments: [], rows: [{ person, standing: 'enrolled', marks: [] }] },
    'canvas',
  );
  expect(file).toContain('Student,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section\r\n');
  expect((await readRoster(Buffer.from(file))).people).toEqual([{ ...person, row: 3 }]);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1'])('%j stays text in every format', (text) => {
  const person = { ...NOBODY, name: text, lastName: text, studentId: text };
  const hostile: Gradebook = {
    assignments: [{ title: text, points: 1 }],
    rows: [{ person, standing: 'enrolled', marks: [{ score: 1, status: '' }] }],
  };
  for (const format of ['csv', 'canvas', 'moodle'] as const) {
    const cells = parse(writeGradebook(hostile, format), { bom: true }).flat();
    expect(cells.filter((cell) => cell === `'${text}`)).toHaveLength(3);
    expect(cells.filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
  }
});
