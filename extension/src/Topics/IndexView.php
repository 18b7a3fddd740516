<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Html\Html;

/** Special:Topics without a subpage. */
class IndexView {

	private const MAX_UNWRITTEN = 10;

	public function __construct(
		private readonly TopicRenderer $view,
		private readonly PageLookup $pages,
		private readonly LinkBatchFactory $linkBatches
	) {
	}

	public function html( bool $forEditor ): string {
		$tree = $this->view->tree;
		$upper = $tree->below( 0 );
		$hidden = $forEditor ? $this->view->chips( 'hidden', $tree->hidden() ) : '';
		if ( !$upper ) {
			return $this->view->lists->notice( 'footpath-topics-empty' ) . $hidden;
		}
		return $this->view->message( 'intro' )->parseAsBlock()
			. '<ul class="footpath-topics-index">' . implode( array_map( $this->card( ... ), $upper ) ) . '</ul>'
			. ( new Map( $this->view, count( $upper ) > 1 ? $upper : $tree->below( key( $upper ) ) ) )->html()
			. $this->unwritten()
			. $hidden;
	}

	private function card( Topic $topic ): string {
		$items = '';
		foreach ( $this->view->tree->below( $topic->id ) as $lower ) {
			$count = $this->view->lists->context->getLanguage()->formatNum( $lower->pages );
			$items .= '<li>' . $this->view->link( $lower ) . ' ' . Html::element( 'span', [], $count ) . '</li>';
		}
		return '<li><h2>' . $this->view->link( $topic ) . '</h2>'
			. $this->view->note( $this->view->size( $topic ) ) . "<ul>$items</ul></li>";
	}

	private function unwritten(): string {
		$tree = $this->view->tree;
		$lists = $this->view->lists;
		$topics = array_filter( $tree->topics, static fn ( Topic $one ) => $one->unwritten );
		$topics = array_filter( $topics, $tree->shown( ... ), ARRAY_FILTER_USE_KEY );
		$written = $this->pages->chosenOverviews( array_keys( $topics ), $lists->context->getAuthority() );
		$topics = array_diff_key( $topics, $written );
		usort( $topics, static fn ( Topic $a, Topic $b ) => $b->pages <=> $a->pages );
		$topics = array_slice( $topics, 0, self::MAX_UNWRITTEN );
		$titles = array_map( static fn ( Topic $one ) => Overview::titlesFor( $one, $tree->name( $one ) ), $topics );
		$this->linkBatches->newLinkBatch( array_merge( ...$titles ) )->setCaller( __METHOD__ )->execute();
		$items = array_map( fn ( Topic $topic, array $candidates ) => $lists->item(
			$this->view->link( $topic ),
			$this->view->size( $topic ),
			$lists->linkButton(
				Overview::firstFree( $candidates ),
				Overview::editorQuery( $topic, $tree->name( $topic ) ),
				'footpath-topics-write'
			)
		), $topics, $titles );
		return $items
			? $this->view->heading( 'unwritten' )
				. $this->view->note( $this->view->message( 'unwritten-intro' )->escaped() )
				. $lists->list( $items, '' )
			: '';
	}
}
