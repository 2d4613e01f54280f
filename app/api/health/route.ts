export { handleHealth as GET } from '@/server/http/health';
