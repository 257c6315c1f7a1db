import { isPresent, issueAt, issueShape } from './issues.ts';
import { invalid, paged, Refusal, repoNamed, world } from './world.ts';

function link(parent, child) {
  child.parent = parent;
  parent.children.push(child);
}

export const routes = {
  'issues/list-sub-issues': (request) =>
    paged(request, issueAt(request).children.filter(isPresent), issueShape),
  'issues/add-sub-issue'(request) {
    const parent = issueAt(request);
    const child = [...world.repos.values()]
      .flatMap(({ issues }) => [...issues.values()])
      .find(({ id }) => id === request.body.sub_issue_id);
    if (!child) throw new Refusal(404, 'Not Found');
    if (child.parent) throw invalid('Issue', 'sub_issue_id', 'Sub issue may only have one parent');
    link(parent, child);
    return { status: 201, body: issueShape(parent) };
  },
};

export const controls = {
  /** The child may be in another repo, `slug`. */
  addSubIssue: (repo, parent, child, slug = repo.slug) =>
    link(repo.issues.get(parent), repoNamed(slug).issues.get(child)),
};
