const LONGEST = 100;

/** An uploaded file's name, as one that a scenario can keep and a command can take without quotes. */
export function plainFileName(name: string): string {
  const plain = name
    .normalize()
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .replace(/^[.-]+/, '');
  return [...plain].slice(-LONGEST).join('').replace(/^-+/, '') || 'manifest.yaml';
}
