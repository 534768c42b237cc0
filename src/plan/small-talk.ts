// Most of what a person says to an agent is no task: it steers the work, or answers a question.
import { termIdsIn } from '../facts/terms.js';
import type { Task, TaskTerm } from './task.js';

/** Words of a conversation about work, which say nothing of where in the code it lies. */
const TALK = new Set(
  termIdsIn(`ok okay yes yeah yep nope sure thanks thank thx great good nice cool fine perfect right wrong sorry hello hi hey
    lgtm sounds looks go going ahead continue proceed keep carry resume stop wait pause try retry redo undo revert back
    last previous next first second third one two three both other another else rest everything anything something
    nothing thing way up down out off over let make made get got take give use do done did need want like think know mean
    tell show see look check explain summarize summary describe review help idea plan option approach suggest question
    answer work finish start begin run rerun test suite build compile lint linter format typecheck pass fail failure
    broken error warning bug issue problem fix change edit update add remove delete write read open close clean tidy
    refactor simplify improve better shorter longer less new old code file folder line function comment commit push pull
    merge rebase squash branch main master diff git pr request message ci status install dependency repo repository
    project codebase step task todo time today instead actually really maybe happen far left ready many few every whole
    entire full result`),
);

/** The terms that may say where a task lies. */
export function tellingTerms({ terms }: Task): TaskTerm[] {
  return terms.filter(({ id }) => !TALK.has(id));
}

/** True for "thanks", "go on" and "run the tests", and for a prompt that is a client's own command. */
export function isSmallTalk(task: Task): boolean {
  return /^\/[\w:-]+$/.test(task.title) || tellingTerms(task).length < 2;
}
