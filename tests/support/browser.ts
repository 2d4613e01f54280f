import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { newEmail, PASSWORD } from './http';

export { expect, newEmail, PASSWORD };

export const PHONE = { width: 390, height: 844 };
/** The same phone, less its browser's bars. */
export const SHORT_PHONE = { width: 390, height: 664 };

/** Collects the page's console errors and uncaught exceptions, CSP violations among them. */
export function watchConsole(page: Page) {
  const errors: string[] = [];
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  page.on('pageerror', (error) => errors.push(String(error)));
  return errors;
}

/** Playwright's `test`, failing on any console error. A test that provokes one adds a pattern to `expectedErrors`. */
export const test = base.extend<{ expectedErrors: RegExp[] }>({
  expectedErrors: [
    async ({ page }, provide) => {
      const errors = watchConsole(page);
      const expected: RegExp[] = [];
      await provide(expected);
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

/** No violation of WCAG 2.2 AA that axe can find, and no sideways scroll. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
    .setLegacyMode()
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  expect(overflow, 'sideways scroll, in pixels').toBeLessThanOrEqual(0);
}

async function post(page: Page, path: string, data: unknown) {
  const response = await page.request.post(path, { data });
  expect(response.ok(), `${path}: ${await response.text()}`).toBe(true);
  return response.json();
}

/** Signs the page's browser up through the API. Navigate afterwards. */
export async function signUp(page: Page, { name = 'Learner', email = newEmail() } = {}) {
  await post(page, '/api/auth/sign-up/email', { name, email, password: PASSWORD });
  return { name, email };
}

export async function becomeGuest(page: Page) {
  await post(page, '/api/auth/sign-in/anonymous', {});
}

/** Calls a tRPC mutation as the page's user. */
export async function mutate(page: Page, procedure: string, input: unknown = {}) {
  return (await post(page, `/api/trpc/${procedure}`, input)).result.data;
}
