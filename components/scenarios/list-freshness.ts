/** The Back button shows the list as it was left, which is out of date once a scenario has been open. */
export const listFreshness = { isStale: false };
