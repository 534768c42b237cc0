// What a name is doing at one place of a syntax tree. The grammars name their nodes alike, so one set of patterns serves.
import { isComment, type SyntaxNode } from './parser.js';

export interface NameRole {
  /** A `key` labels a value, in an object or a call. A `prototype` declares what is defined elsewhere. */
  role: 'definition' | 'prototype' | 'import' | 'key' | 'use' | 'string' | 'comment';
  /** Where a definition can be seen from. */
  scope?: 'file' | 'member' | 'local' | 'parameter';
  /** The type of a member, the function of a parameter, or the function that a key is passed to. */
  owner?: string;
  /** Whether the owner extends or implements another type, which may have the member too. */
  inherits?: boolean;
  /** Whether a module of JavaScript exports it under this name. */
  isExported?: boolean;
}

const STRING = /string|heredoc|regex|^jsx_text$|^text$|char(?:acter)?_literal/;
/** What stands between a name and the node that defines it. */
const WRAPPER = /(?<!variable)_declarator$|_pattern$|^pattern_list$|^variable_name$|^qualified_identifier$/;
const DEFINER =
  /(?:declaration|definition|_item|_spec|signature|declarator|_def|_alias|_variant|_constant|_elem|_element|_specifier)$|^(?:class|module|method|singleton_method|function_expression|enumerator|enum_assignment|enum_body)$/;
const BINDER = /^(?:assignment|let_declaration|for_statement|for_in_statement|for_expression|catch_clause)$/;
const FUNCTION = /^(?!function_declarator).*(?:function|method|lambda|closure|constructor|func_literal)(?!_invocation)/;
const TYPE =
  /^(?:abstract_)?(?:class|struct|interface|enum|impl|trait|record|type_spec|type_alias|object$|object_type)/;
const BASES = ['superclasses', 'superclass', 'interfaces', 'trait'];
const MAX_DEPTH = 40;

function isField(parent: SyntaxNode, child: SyntaxNode, ...fields: string[]): boolean {
  return fields.some((field) => parent.childrenForFieldName(field).some((one) => one?.id === child.id));
}

/** The nearest first. Asking a node for its parent would search from the root each time. */
function ancestorsOf(node: SyntaxNode, root: SyntaxNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let above: SyntaxNode | null = root; above && above.id !== node.id; above = above.childWithDescendant(node))
    ancestors.push(above);
  return ancestors.reverse().slice(0, MAX_DEPTH);
}

function nameOf(node: SyntaxNode | undefined): string | undefined {
  const name = node?.childForFieldName('name') ?? (node?.type === 'impl_item' ? node.childForFieldName('type') : null);
  return name?.text.match(/^[\w$]+/)?.[0];
}

function placeOf(definer: SyntaxNode, above: readonly SyntaxNode[]): Omit<NameRole, 'role'> {
  const receiver = definer.childForFieldName('receiver');
  if (receiver) return { scope: 'member', owner: /(\w+)(?:\[.*\])?\)$/.exec(receiver.text)?.[1] };
  const at = above.findIndex(({ type }) => FUNCTION.test(type) || TYPE.test(type));
  if (at < 0 || definer.type === 'enumerator' || definer.type.startsWith('preproc'))
    return { scope: 'file', isExported: above.slice(0, 3).some(({ type }) => type === 'export_statement') };
  const isInFunction = above.slice(at).some(({ type }) => FUNCTION.test(type));
  return isInFunction && !/^object$/.test(above[at].type) ? { scope: 'local' } : memberOf(above.slice(at));
}

function memberOf(above: readonly SyntaxNode[]): Omit<NameRole, 'role'> {
  const type = above.find((one) => TYPE.test(one.type) && nameOf(one));
  const inherits =
    type?.children.some((child) => /heritage|extends|base_/.test(child?.type ?? '')) ||
    BASES.some((field) => type?.childForFieldName(field));
  return { scope: 'member', owner: nameOf(type), inherits };
}

function parameterOf(above: readonly SyntaxNode[]): NameRole {
  const name = nameOf(above.find(({ type }) => FUNCTION.test(type)));
  const owner = /^(?:__init__|__new__|constructor|initialize)$/.test(name ?? '') ? memberOf(above).owner : name;
  return { role: 'definition', scope: 'parameter', owner };
}

/** An assignment to a property defines it: `this.x = 1`, `exports.x = 1`. */
function assignedProperty(property: SyntaxNode, above: readonly SyntaxNode[]): NameRole | undefined {
  const [access, assignment] = above;
  if (!/^assignment/.test(assignment?.type) || !isField(assignment, access, 'left')) return undefined;
  if (!isField(access, property, 'property', 'attribute')) return undefined;
  const object = access.childForFieldName('object')?.text ?? '';
  if (/^(?:module\.)?exports$/.test(object)) return { role: 'definition', scope: 'file', isExported: true };
  return /^(?:this|self|cls)$|\.prototype$/.test(object) || above.length <= 4
    ? { role: 'definition', ...memberOf(above) }
    : undefined;
}

export function roleAt(root: SyntaxNode, start: number, end: number): NameRole {
  let node = root.descendantForIndex(start, end) ?? root;
  let above = ancestorsOf(node, root);
  if ([node, ...above.slice(0, 2)].some(isComment)) return { role: 'comment' };
  if (STRING.test(node.type)) return { role: 'string' };
  if (above.length === 0) return { role: 'use' };
  if (/^(?:export_specifier|namespace_export)$/.test(above[0].type))
    return { role: 'import', isExported: above[0].lastChild?.id === node.id };
  if (above.slice(0, 6).some(({ type }) => /^(?:import_|use_declaration|using_directive)/.test(type)))
    return { role: 'import' };
  if (node.type === 'shorthand_property_identifier') return { role: 'use' };
  if (/^(?:pair|keyword_argument)$/.test(above[0].type) && isField(above[0], node, 'key', 'name')) {
    const callee = above.find(({ type }) => /^(?:call|new_expression)/.test(type))?.firstNamedChild?.text;
    return { role: 'key', owner: callee?.slice(-80).match(/[\w$]+$/)?.[0] };
  }
  const property = assignedProperty(node, above);
  if (property) return property;
  let isFunction = false;
  const isWrapped = (): boolean =>
    WRAPPER.test(above[0].type)
      ? !isField(above[0], node, 'key', 'right', 'value', 'size', 'scope', 'type') || above[0].type === 'pair_pattern'
      : above[0].type === 'expression_list' && /^(?:short_var_declaration|range_clause)$/.test(above[1]?.type);
  for (; above.length > 1 && isWrapped(); [node, ...above] = above)
    isFunction ||= above[0].type === 'function_declarator';
  const [parent, ...rest] = above;
  if (/parameter/.test(parent.type) && !isField(parent, node, 'type', 'value')) return parameterOf(above);
  if (isField(parent, node, 'parameter')) return { role: 'definition', scope: 'local' };
  const isDefiner =
    DEFINER.test(parent.type) && (!parent.type.endsWith('_specifier') || parent.childForFieldName('body'));
  const isBound = BINDER.test(parent.type) || node.type === 'expression_list';
  if (
    !(
      (isDefiner && isField(parent, node, 'name', 'declarator')) ||
      (isBound && isField(parent, node, 'left', 'pattern'))
    )
  )
    return { role: 'use' };
  const isPrototype = parent.type === 'declaration' && (isFunction || parent.firstChild?.text === 'extern');
  return { role: isPrototype ? 'prototype' : 'definition', ...placeOf(parent, rest) };
}
