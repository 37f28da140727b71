//! A tree of points, in which each line runs from the start to one end.

#[derive(Clone, PartialEq)]
struct Node<T> {
    value: T,
    parent: Option<usize>,
    /// The child that was visited last, which Redo goes to.
    next: Option<usize>,
    is_removed: bool,
}

/// A point is known by its index, which never changes. The start is 0, and a parent comes before its children.
#[derive(Clone, PartialEq)]
pub struct Tree<T>(Vec<Node<T>>);

impl<T> std::ops::Index<usize> for Tree<T> {
    type Output = T;

    fn index(&self, point: usize) -> &T {
        &self.0[point].value
    }
}

impl<T> std::ops::IndexMut<usize> for Tree<T> {
    fn index_mut(&mut self, point: usize) -> &mut T {
        &mut self.0[point].value
    }
}

impl<T> Tree<T> {
    pub fn new(start: T) -> Self {
        Self(vec![Node { value: start, parent: None, next: None, is_removed: false }])
    }

    pub fn points(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&point| !self.0[point].is_removed)
    }

    pub fn parent(&self, point: usize) -> Option<usize> {
        self.0[point].parent
    }

    pub fn children(&self, point: usize) -> impl Iterator<Item = usize> {
        self.points().filter(move |&own| self.parent(own) == Some(point))
    }

    /// The point that Redo leads to.
    pub fn next(&self, point: usize) -> Option<usize> {
        self.0[point].next.filter(|&next| !self.0[next].is_removed).or_else(|| self.children(point).last())
    }

    pub fn add(&mut self, parent: usize, value: T) -> usize {
        self.0.push(Node { value, parent: Some(parent), next: None, is_removed: false });
        self.0.len() - 1
    }

    /// Makes Redo lead from this point's parent to it.
    pub fn visit(&mut self, point: usize) {
        if let Some(parent) = self.parent(point) {
            self.0[parent].next = Some(point);
        }
    }

    /// The points from the start to this one.
    pub fn path_to(&self, point: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(point), |&own| self.parent(own)).collect();
        path.reverse();
        path
    }

    /// The end that Redo reaches from a point.
    pub fn end_after(&self, point: usize) -> usize {
        std::iter::successors(Some(point), |&own| self.next(own)).last().unwrap_or(point)
    }

    /// The last point of each line. The start alone is no line.
    pub fn ends(&self) -> Vec<usize> {
        self.points().skip(1).filter(|&point| self.next(point).is_none()).collect()
    }

    /// The points that only the line with this end has, in their order.
    pub fn own_points(&self, end: usize) -> Vec<usize> {
        let path = self.path_to(end);
        let fork = path.iter().rposition(|&point| self.children(point).count() > 1).unwrap_or(0);
        path[fork + 1..].to_vec()
    }

    pub fn set_removed(&mut self, points: &[usize], is_removed: bool) {
        points.iter().for_each(|&point| self.0[point].is_removed = is_removed);
    }
}

#[test]
fn removing_a_line_leaves_what_it_shares_with_others() {
    let mut tree = Tree::new(());
    let shared = tree.add(0, ());
    let [first, second] = [(); 2].map(|()| tree.add(shared, ()));
    let end = tree.add(first, ());
    tree.visit(first);
    assert_eq!((tree.ends(), tree.end_after(0)), (vec![second, end], end));
    assert_eq!(tree.own_points(end), [first, end]);
    tree.set_removed(&[first, end], true);
    assert_eq!((tree.ends(), tree.end_after(0)), (vec![second], second));
    assert_eq!(tree.own_points(second), [shared, second]);
}
