package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
)

// List calls each with every page of a collection, and with each object once. If a page's token
// has expired, it goes on with the one that the server offers, or else starts again.
func (c *Client) List(ctx context.Context, path string, query url.Values, each func(page []byte) error) error {
	l := listing{Client: c, path: path, query: query, each: each, seen: map[name]bool{}}
	pages := pager.New(l.page)
	pages.PageSize = int64(c.pageSize)
	_, _, err := pages.List(ctx, metav1.ListOptions{})
	return err
}

type name struct{ Namespace, Name string }

type listing struct {
	*Client
	path  string
	query url.Values
	each  func(page []byte) error
	seen  map[name]bool
}

// page hands a page on, and gives the pager only its token, so that no more than one is held at a time.
func (l *listing) page(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	page, err := l.fetch(ctx, options)
	if status, ok := errors.AsType[*StatusError](err); ok && status.resume != "" {
		options.Continue = status.resume
		page, err = l.fetch(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	var list struct {
		Metadata metav1.ListMeta
		Items    []struct{ Metadata name }
	}
	if err := json.Unmarshal(page, &list); err != nil {
		return nil, fmt.Errorf("GET %s: the answer is not a list: %w", l.path, err)
	}
	if list.Metadata.Continue != "" && list.Metadata.Continue == options.Continue {
		return nil, fmt.Errorf("GET %s: the server sends the same page again", l.path)
	}
	if options.Limit == 0 { // The pager has started again.
		page = l.withoutSeen(page)
	}
	for _, item := range list.Items {
		l.seen[item.Metadata] = true
	}
	return &metav1.List{ListMeta: metav1.ListMeta{Continue: list.Metadata.Continue}}, l.each(page)
}

func (l *listing) fetch(ctx context.Context, options metav1.ListOptions) ([]byte, error) {
	query := url.Values{}
	maps.Copy(query, l.query)
	if options.Limit > 0 {
		query.Set("limit", strconv.FormatInt(options.Limit, 10))
	}
	if options.Continue != "" {
		query.Set("continue", options.Continue)
	}
	return l.get(ctx, l.path, query)
}

func (l *listing) withoutSeen(page []byte) []byte {
	var list struct {
		metav1.TypeMeta
		Items []json.RawMessage `json:"items"`
	}
	_ = json.Unmarshal(page, &list) // It has been decoded once, as have its items.
	list.Items = slices.DeleteFunc(list.Items, func(text json.RawMessage) bool {
		var item struct{ Metadata name }
		_ = json.Unmarshal(text, &item)
		return l.seen[item.Metadata]
	})
	page, _ = json.Marshal(list)
	return page
}
