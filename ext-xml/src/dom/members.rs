//! Members that have one shape, or that several classes share.

/// Properties that are worked out from the node alone.
macro_rules! getters {
    ($($name:ident($node:pat_param) -> $type:ty = $value:expr;)*) => {$(
        fn $name(cx: &mut Context, this: Dom) -> Result<$type> {
            let $node = this.for_property(cx)?;
            Ok($value)
        }
    )*};
}

/// Properties that lead to another node, or are null.
macro_rules! relatives {
    ($($name:ident($node:pat_param) = $relative:expr;)*) => {$(
        fn $name(cx: &mut Context, this: Dom) -> Result<Option<Object>> {
            let $node = this.for_property(cx)?;
            wrap_optional(cx, $relative)
        }
    )*};
}

/// Methods that put their arguments at a place near the node.
macro_rules! placements {
    ($($name:ident => $place:ident;)*) => {$(
        fn $name(cx: &mut Context, this: Dom, nodes: &[Value]) -> Result {
            let node = this.node(cx)?;
            super::insertion::place_all(cx, &node, super::insertion::Place::$place, nodes)
        }
    )*};
}

/// `DOMParentNode`, with the properties that go with it.
macro_rules! parent_node_members {
    () => {
        relatives! {
            get_first_element_child(node) = node.children().find(Node::is_element);
            get_last_element_child(node) =
                std::iter::successors(node.last_child(), Node::previous).find(Node::is_element);
        }

        getters! {
            get_child_element_count(node) -> i64 = node.children().filter(Node::is_element).count() as i64;
        }

        placements! {
            append => End;
            prepend => Start;
            replace_children => Content;
        }
    };
}

/// `DOMChildNode`, with the properties that go with it.
macro_rules! child_node_members {
    () => {
        relatives! {
            get_previous_element_sibling(node) = node.preceding_siblings().find(Node::is_element);
            get_next_element_sibling(node) = node.following_siblings().find(Node::is_element);
        }

        child_node_methods!();
    };
}

macro_rules! child_node_methods {
    () => {
        placements! {
            before => Before;
            after => After;
            replace_with => Instead;
        }

        fn remove(cx: &mut Context, this: Dom) -> Result {
            let node = this.node(cx)?;
            let parent = node.parent().ok_or(Fault::NotFound);
            let removed = parent.and_then(|parent| super::insertion::remove(&parent, &node));
            settle(cx, &node, removed).map(drop)
        }
    };
}

/// The searches by name of a document or an element.
macro_rules! search_members {
    () => {
        fn get_elements_by_tag_name(cx: &mut Context, this: Dom, name: &Str) -> Result<Object> {
            crate::libxml::require_c_string(cx, 1, name)?;
            let root = this.node(cx)?;
            super::list::Source::Elements { root, name: name.to_vec(), uri: None }.into_list(cx)
        }

        fn get_elements_by_tag_name_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result<Object> {
            let uri = uri.map(|uri| uri.to_vec()).unwrap_or_default();
            crate::libxml::require_c_string(cx, 1, &uri)?;
            crate::libxml::require_c_string(cx, 2, name)?;
            let root = this.node(cx)?;
            super::list::Source::Elements { root, name: name.to_vec(), uri: Some(uri) }.into_list(cx)
        }
    };
}

/// `__sleep` and `__wakeup`, which refuse.
macro_rules! unserializable_members {
    ($this:ty) => {
        fn sleep(cx: &mut Context, this: $this) -> Result<Array> {
            Err(super::error::refuse_serialization(cx, this.object(), "Serialization"))
        }

        fn wakeup(cx: &mut Context, this: $this) -> Result {
            Err(super::error::refuse_serialization(cx, this.object(), "Unserialization"))
        }
    };
}
