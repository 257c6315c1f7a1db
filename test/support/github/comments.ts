import { issueAt, issueShape, MAX_BODY } from './issues.ts';
import { invalid, LOGIN, now, paged, userShape, world } from './world.ts';

function commentShape(issue, { id, body, author, created_at }) {
  const { url, html_url } = issueShape(issue);
  return {
    ...{ id, body, created_at, updated_at: created_at, issue_url: url },
    node_id: `IC_${id}`,
    url: `${url}/comments/${id}`,
    html_url: `${html_url}#issuecomment-${id}`,
    user: author && userShape(author),
  };
}

function add(issue, body, author = LOGIN) {
  const comment = { id: ++world.lastId, body, author, created_at: now() };
  issue.comments.push(comment);
  issue.updated_at = comment.created_at;
  return comment;
}

export const routes = {
  'issues/list-comments'(request) {
    const issue = issueAt(request);
    return paged(request, issue.comments, (comment) => commentShape(issue, comment));
  },
  'issues/create-comment'(request) {
    const [issue, { body }] = [issueAt(request), request.body];
    if (body.trim() === '') throw invalid('IssueComment', 'body', 'Body cannot be blank');
    if (body.length > MAX_BODY)
      throw invalid('IssueComment', 'body', 'Body is too long (maximum is 65536 characters)');
    return { status: 201, body: commentShape(issue, add(issue, body)) };
  },
};

export const controls = {
  /** A null `author` is a deleted account. */
  addComment: (repo, number, body, author) => void add(repo.issues.get(number), body, author),
};
