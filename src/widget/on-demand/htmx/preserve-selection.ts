type Point = [Node, number];

/** Runs `update`, and selects the same words of `entry` again. Setting a text node's value would drop the selection. */
export function preserveSelection(entry: Element, update: () => void): void {
  const selection = getSelection();
  const range = selection && rangeIn(entry.getRootNode() as ShadowRoot, selection);
  if (!range || range.collapsed || !(entry.contains(range.startContainer) || entry.contains(range.endContainer))) {
    update();
    return;
  }
  const isBackward = selection.direction === 'backward';
  const findStart = savePoint(entry, [range.startContainer, range.startOffset], true);
  const findEnd = savePoint(entry, [range.endContainer, range.endOffset], false);
  const upToEnd = entry.contains(range.endContainer) ? textBefore(entry, [range.endContainer, range.endOffset]) : '';
  update();
  // Other words in the same place, such as a receipt in its card's, were never selected.
  if (!withoutLineBreaks(entry.textContent).startsWith(upToEnd)) return;
  const [start, end] = [findStart(), findEnd()];
  if (start && end) selection.setBaseAndExtent(...(isBackward ? end : start), ...(isBackward ? start : end));
}

function rangeIn(root: ShadowRoot, selection: Selection): AbstractRange | undefined {
  if (selection.getComposedRanges) return selection.getComposedRanges({ shadowRoots: [root] })[0];
  const own = (root as { getSelection?(): Selection }).getSelection?.() ?? selection;
  return own.rangeCount > 0 ? own.getRangeAt(0) : undefined;
}

/** Line breaks are not counted, since those between tags come and go as blocks change. */
function withoutLineBreaks(text: string): string {
  return text.replaceAll('\n', '');
}

function textBefore(entry: Element, point: Point): string {
  const range = new Range();
  range.setStart(entry, 0);
  range.setEnd(...point);
  return withoutLineBreaks(String(range));
}

/** A point inside the entry is kept as a count of characters, which outlives the nodes that hold them. */
function savePoint(entry: Element, point: Point, isStart: boolean): () => Point | undefined {
  if (!entry.contains(point[0])) return () => point;
  // A start stands before the next character, and an end after the last one.
  let left = textBefore(entry, point).length + Number(isStart);
  return () => {
    const walker = document.createTreeWalker(entry, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode as Text;
      const { data } = node;
      for (let at = 0; at < data.length; at++)
        if (data[at] !== '\n' && --left <= 0) return [node, at + Number(!isStart)];
    }
    return undefined;
  };
}
