export const KIB = 1024;
export const MIB = 1024 * KIB;

/** A limit as refusals state it: `2 MiB`, `256 KiB`. */
export function sizeText(bytes: number): string {
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`;
}
