import { handleExport } from '@/server/scenarios/http';

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  return handleExport(request, (await params).id);
}
