//! Members that several classes of the `Dom` namespace share.

/// What `Dom\ParentNode` has beyond `DOMParentNode`.
macro_rules! selection_members {
    () => {
        fn get_children(cx: &mut Context, this: Dom) -> Result<Object> {
            crate::dom::list::Source::ChildElements(this.for_property(cx)?).into_object(cx, "Dom\\HTMLCollection")
        }

        fn query_selector(cx: &mut Context, this: Dom, text: &Str) -> Result<Option<Object>> {
            let (root, selectors) = (this.node(cx)?, super::selector::parse(cx, text)?);
            let found = root.descendants().find(|node| selectors.accepts(node));
            wrap_optional(cx, found)
        }

        fn query_selector_all(cx: &mut Context, this: Dom, text: &Str) -> Result<Object> {
            let (root, selectors) = (this.node(cx)?, super::selector::parse(cx, text)?);
            let found = root.descendants().filter(|node| selectors.accepts(node)).map(crate::binding::Item::Node);
            crate::dom::list::Source::Fixed(found.collect()).into_object(cx, "Dom\\NodeList")
        }
    };
}

/// The live searches of a document or an element.
macro_rules! collection_searches {
    () => {
        fn get_elements_by_tag_name(cx: &mut Context, this: Dom, name: &Str) -> Result<Object> {
            let name = name.to_vec();
            super::node::search(cx, this, move |element| name == b"*" || super::naming::has_tag_name(element, &name))
        }

        fn get_elements_by_tag_name_ns(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result<Object> {
            let (uri, name) = (crate::dom::names::filled(uri).map(<[u8]>::to_vec), name.to_vec());
            super::node::search(cx, this, move |element| {
                (name == b"*" || element.name() == name)
                    && (uri.as_deref() == Some(b"*") || element.is_in(uri.as_deref()))
            })
        }

        fn get_elements_by_class_name(cx: &mut Context, this: Dom, names: &Str) -> Result<Object> {
            let names = Vec::from_iter(super::tokens::split(names).map(<[u8]>::to_vec));
            super::node::search(cx, this, move |element| {
                !names.is_empty() && names.iter().all(|name| super::tokens::has_class(element, name))
            })
        }
    };
}

/// The parts of an element's or an attribute's name.
macro_rules! name_members {
    () => {
        getters! {
            get_namespace_uri(node) -> Option<Str> = node.namespace_uri();
            get_prefix(node) -> Option<Str> = node.prefix();
            get_local_name(node) -> Str = node.name().into();
        }

        fn rename(cx: &mut Context, this: Dom, uri: Option<&Str>, name: &Str) -> Result {
            let node = this.node(cx)?;
            super::naming::rename(cx, &node, crate::dom::names::filled(uri), name)
        }
    };
}
