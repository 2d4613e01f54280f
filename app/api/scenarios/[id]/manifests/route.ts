import { handleManifests } from '@/server/scenarios/http';

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  return handleManifests(request, (await params).id);
}
