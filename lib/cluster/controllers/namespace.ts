import { isDeleting } from '../model/objects';
import { remove, type Controller } from './controller';

/** A deleted namespace goes after everything in it. */
export const namespaceController: Controller = {
  actor: 'namespace',
  watches: 'everything',
  *reconcile(view) {
    for (const subject of view.list('Namespace').filter(isDeleting)) {
      const namespace = subject.metadata.name;
      const contents = view.all().filter(({ metadata }) => metadata.namespace === namespace);
      const writes = contents.length
        ? contents
            .filter((object) => !isDeleting(object))
            .map((object) => remove(object, { code: 'namespace.emptying', namespace }))
        : [remove(subject, { code: 'namespace.emptied' })];
      yield { subject, writes, verdict: { code: 'namespace.waiting', count: contents.length } };
    }
  },
};
