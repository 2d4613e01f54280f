/** The order of people's names. The locale is fixed, so that the server and every browser agree. */
export const alphabetically = new Intl.Collator('en', { numeric: true }).compare;
