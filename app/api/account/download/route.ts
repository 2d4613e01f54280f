export { handleDownload as GET } from '@/server/accounts/download';
