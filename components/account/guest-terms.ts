import { LIMITS } from '@/lib/limits';

export const GUEST_TERMS = `Your work is saved for this browser only, and is removed after ${LIMITS.idleDays} days without a visit. An account keeps it, on any device.`;
