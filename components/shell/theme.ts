/** The choice is a cookie so that the server can put it in the HTML: no script, and no flash. */
export const THEME_COOKIE = 'setpoint-theme';

type Theme = 'light' | 'dark';

/** Undefined means the system's preference. */
export function parseTheme(value: string | undefined): Theme | undefined {
  return value === 'light' || value === 'dark' ? value : undefined;
}
