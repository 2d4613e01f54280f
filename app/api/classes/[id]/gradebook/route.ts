import { storable } from '@/lib/text/storable';
import { viewerOf } from '@/server/auth/viewer';
import { downloadGradebook } from '@/server/classrooms/reports/downloads';
import { failureResponse } from '@/server/http/failure';

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  try {
    const { id } = await params;
    return await downloadGradebook(await viewerOf(request), storable(id), new URL(request.url).searchParams);
  } catch (error) {
    return failureResponse(error, 'gradebook');
  }
}
