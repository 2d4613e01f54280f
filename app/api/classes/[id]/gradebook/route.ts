import { viewerOf } from '@/server/auth/session';
import { downloadGradebook } from '@/server/classrooms/reports/downloads';
import { failureResponse } from '@/server/http/failure';
import { idInput } from '@/server/inputs';

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  try {
    const id = idInput.parse((await params).id);
    return await downloadGradebook(await viewerOf(request), id, new URL(request.url).searchParams);
  } catch (error) {
    return failureResponse(error, 'gradebook');
  }
}
