// What in a history its author may not mean to publish. It errs towards warning.
import { LAST_APPLIED } from '@/lib/cluster/model/annotations';
import type { Cluster } from '@/lib/cluster/model/cluster';
import { controllerOf, type KubeObject } from '@/lib/cluster/model/objects';
import { isRecord } from '@/lib/cluster/model/patch';
import { advance, workingCopy } from '@/lib/cluster/model/replay';
import { shorten } from '@/lib/text/shorten';
import type { History } from './history';
import { labelOf } from './rows';

export interface Exposure {
  kind: 'secret' | 'env';
  place: 'cluster' | 'earlier' | 'last-applied' | 'file' | 'command' | 'output';
  /** The object, file or command that holds it. */
  holder: string;
  /** The keys or variables, where they can be told. Never their values. */
  names: string[];
}

const SECRET_TEXT = /\bkind\W{1,8}Secret\b|\bcreate\s+secret\b|\bstringData\b|\bsecrets?\b.{0,200}\bdata\b/;
const ENV_TEXT = /\benv\\?["']?\s*:|\/env\b|\bset\s+env\b|--env\b|\bEnvironment:(?!\s*<none>)/;
const NAME_LENGTH = 60;

/** The variables that are given a literal value, wherever in an object its containers are. */
function envNamesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(envNamesIn);
  if (!isRecord(value)) return [];
  const own = Array.isArray(value.env) ? value.env.filter(isRecord).filter((variable) => variable.value) : [];
  return [...own.map(({ name }) => String(name)), ...Object.values(value).flatMap(envNamesIn)];
}

function secretKeysIn(object: KubeObject): string[] {
  const fields: Record<string, unknown> = { ...object };
  return [fields.data, fields.stringData].filter(isRecord).flatMap((data) => Object.keys(data));
}

class Findings {
  private readonly found = new Map<string, Exposure>();

  get all(): Exposure[] {
    // What is in the cluster now was in it earlier too, which is no news.
    return [...this.found.values()].filter(({ kind, place, holder, names }) => {
      const current = place === 'earlier' && this.found.get(`${kind} cluster ${holder}`);
      return !current || names.some((name) => !current.names.includes(name));
    });
  }

  inText(text: string | undefined, place: Exposure['place'], holder: string): void {
    if (text && SECRET_TEXT.test(text)) this.add({ kind: 'secret', place, holder, names: [] });
    if (text && ENV_TEXT.test(text)) this.add({ kind: 'env', place, holder, names: [] });
  }

  inObject(object: KubeObject, place: 'cluster' | 'earlier'): void {
    const named = controllerOf(object) ?? { kind: object.kind, name: object.metadata.name };
    const holder = `${named.kind} ${named.name}`;
    if (object.kind === 'Secret') this.add({ kind: 'secret', place, holder, names: secretKeysIn(object) });
    const names = envNamesIn(object);
    if (names.length) this.add({ kind: 'env', place, holder, names });
    this.inText(object.metadata.annotations?.[LAST_APPLIED], 'last-applied', holder);
  }

  inFiles({ world }: Cluster): void {
    for (const [name, text] of Object.entries(world.files)) this.inText(text, 'file', name);
  }

  inCluster(cluster: Cluster, place: 'cluster' | 'earlier'): void {
    for (const object of Object.values(cluster.objects)) this.inObject(object, place);
    this.inFiles(cluster);
  }

  private add(exposure: Exposure): void {
    const key = `${exposure.kind} ${exposure.place} ${exposure.holder}`;
    const names = [
      ...(this.found.get(key)?.names ?? []),
      ...exposure.names.map((name) => shorten(name, NAME_LENGTH)),
    ];
    this.found.set(key, { ...exposure, names: [...new Set(names)] });
  }
}

/** Secrets and env values anywhere in a history: objects past and present, files, commands and output. */
export function findExposures({ start, segments }: History): Exposure[] {
  const findings = new Findings();
  const cluster = workingCopy(start);
  findings.inCluster(cluster, 'earlier');
  for (const { command, stdin, stdout, stderr, events } of segments) {
    findings.inText(`${command}\n${stdin ?? ''}`, 'command', labelOf(command));
    findings.inText(`${stdout}\n${stderr}`, 'output', labelOf(command));
    for (const event of events) {
      const { files } = cluster.world;
      advance(cluster, event);
      const statusOnly = event.type === 'update' && event.patch.every(([path]) => path[0] === 'status');
      const written =
        (event.type === 'create' || event.type === 'update') && !statusOnly && cluster.objects[event.key];
      if (written) findings.inObject(written, 'earlier');
      if (event.type === 'reset') findings.inCluster(cluster, 'earlier');
      if (cluster.world.files !== files) findings.inFiles(cluster);
    }
  }
  findings.inCluster(cluster, 'cluster');
  return findings.all;
}
