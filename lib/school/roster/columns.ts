import { addressIn } from './cells';
import type { Person } from '../person';

export type Field = keyof Person;

/** Headings in lower case, without accents, spaces or punctuation. Moodle translates its own. */
const HEADINGS: Record<Field, string> = {
  name: 'name student studentname fullname learner learnername participant displayname',
  firstName: 'firstname first givenname forename vorname prenom nombre',
  lastName: 'lastname last surname familyname nachname nom nomdefamille apellido apellidos',
  email:
    'email emails emailaddress mail studentemail schoolemail emailadresse courriel adressedecourriel correo direcciondecorreo',
  canvasId: 'canvasid canvasuserid',
  studentId: 'sisuserid sisid idnumber studentid studentnumber studentno id idnummer matrikelnummer',
  login: 'sisloginid loginid login username',
  integrationId: 'integrationid',
  rootAccount: 'rootaccount',
  section: 'section sections group groups',
};

const FIELD_BY_HEADING = new Map(
  Object.entries(HEADINGS).flatMap(([field, headings]) =>
    headings.split(' ').map((heading) => [heading, field as Field] as const),
  ),
);

function simplify(heading: string): string {
  return heading
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');
}

export function isCanvasHeader(header: readonly string[]): boolean {
  const headings = new Set(header.map(simplify));
  return (
    headings.has('sisloginid') ||
    headings.has('sisuserid') ||
    ['student', 'id', 'section'].every((heading) => headings.has(heading))
  );
}

/** The field that each column holds. A bare "ID" is Canvas's own number in its files, and the school's elsewhere. */
export function fieldsOf(header: readonly string[]): (Field | undefined)[] {
  const canvas = isCanvasHeader(header);
  return header
    .map(simplify)
    .map((heading) => (canvas && heading === 'id' ? 'canvasId' : FIELD_BY_HEADING.get(heading)));
}

/** How much a row looks like a header: the number of different columns that it names. */
export function headerScore(row: readonly string[]): number {
  if (row.some((cell) => addressIn(cell))) return 0;
  const fields = new Set(fieldsOf(row).filter((field) => field !== undefined));
  return fields.size === 1 && fields.has('section') ? 0 : fields.size;
}
