import { kindInfo } from '@/lib/cluster/api/kinds';
import type { Manifest } from '@/lib/cluster/model/objects';

function withGroup(name: string, group: string): string {
  return group ? `${name}.${group}` : name;
}

/** `deployment.apps` */
export function qualifiedType(kind: string): string {
  return withGroup(kind.toLowerCase(), kindInfo(kind).group);
}

/** `deployments.apps` */
export function qualifiedPlural(kind: string): string {
  const { plural, group } = kindInfo(kind);
  return withGroup(plural, group);
}

/** `Deployment.apps` */
export function qualifiedKind(kind: string): string {
  return withGroup(kind, kindInfo(kind).group);
}

/** `deployment.apps/web` */
export function qualifiedName({ kind, metadata }: Manifest): string {
  return `${qualifiedType(kind)}/${metadata.name ?? '<unknown>'}`;
}
