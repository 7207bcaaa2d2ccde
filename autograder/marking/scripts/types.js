/**
 * What Python sends: see page_data.py and choice.py.
 *
 * @typedef {object} Start
 * @property {string} scope Names this aula's, or this assistant's, work in the browser's storage.
 * @property {string} by
 * @property {string} unit
 * @property {string[]} units
 * @property {string} [command] What starts the server again.
 * @property {UnitData} [data] Only in an assistant's page, which has no server.
 * @property {Record<string, string>} [html] There too: each answer, by student.
 *
 * @typedef {{title: string, questions: Question[], works: Work[], answers: Answer[]}} UnitData
 *
 * @typedef {object} Question
 * @property {string} name
 * @property {string} title
 * @property {number} points
 * @property {boolean} written
 * @property {string} statement Safe HTML, like `model` and a criterion's `html`.
 * @property {string} model
 * @property {{text: string, html: string, points: number}[]} rubric
 * @property {Record<string, string>} comments
 *
 * @typedef {object} Work
 * @property {string} id
 * @property {string} alias
 * @property {string} person The same in all the rows of one student.
 * @property {string} team The same for a group that handed in together, and empty otherwise.
 * @property {string} name
 * @property {string} group
 * @property {string} version
 * @property {boolean} readable
 * @property {string[]} reasons
 * @property {string} change What a resubmission changed.
 * @property {string} remedy What is missing in the settings, if that holds up its mark.
 * @property {boolean} settled
 *
 * @typedef {object} Answer
 * @property {string} student
 * @property {string} item
 * @property {string} fingerprint
 * @property {number | null} automatic
 * @property {boolean} changed An earlier answer's mark was set aside.
 * @property {boolean} failed It was attempted, and lost automatic points.
 * @property {boolean} doubtful A reason to review the hand-in is about this answer.
 * @property {string} summary
 * @property {Choice} choice
 *
 * @typedef {object} Choice
 * @property {string[] | null} ticks
 * @property {number | null} typed
 * @property {number} extra
 * @property {string[]} shared
 * @property {string} own
 * @property {string} by
 *
 * What the page sends: see changes.py.
 *
 * @typedef {object} Target One thing that can be changed.
 * @property {"mark" | "settled" | "points" | "comment"} kind
 * @property {string} [item]
 * @property {string} [student]
 * @property {string} [version] Of the answer or the hand-in that was in view.
 * @property {string} [key] A criterion's text or a comment's id.
 *
 * @typedef {Choice | boolean | number | string} Value
 *
 * @typedef {object} Written
 * @property {string} unit
 * @property {string} by
 * @property {number} at
 * @property {number} since When the first of the changes that this one took the place of was made.
 * @property {Value[]} seen
 * @property {Value} after
 *
 * @typedef {Target & Written & {refused?: string}} Change It may replace only a value in `seen`.
 */
export {};
