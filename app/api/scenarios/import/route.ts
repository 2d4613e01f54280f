export { handleImport as POST } from '@/server/scenarios/http';
