<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\ListPage;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Html\Html;

/** Special:Topics for one topic that is shown. */
class TopicView {

	private const FIRST_QUESTIONS = 10;

	public function __construct(
		private readonly TopicRenderer $view,
		private readonly PageLookup $pages,
		private readonly Topic $topic
	) {
	}

	public function html(): string {
		$tree = $this->view->tree;
		$lower = $tree->below( $this->topic->id );
		$pages = $this->slice( false, $this->paging() );
		return $this->overview()
			. $this->view->chips( 'lower', $lower )
			. ( $pages->items ? $this->paged( $pages, false ) . $this->firstQuestions() : $this->questions() )
			. $this->view->chips( 'neighbours', $tree->neighbours( $this->topic ) )
			. ( new Map( $this->view, $lower ) )->html();
	}

	public function questions(): string {
		return $this->paged( $this->slice( true, $this->paging() ), true );
	}

	private function overview(): string {
		$page = $this->pages->overview( $this->topic, $this->view->lists->context->getAuthority() );
		return $page ? Html::rawElement(
			'div',
			[ 'class' => 'footpath-topics-overview' ],
			$this->view->note( $this->view->message( 'overview' )->escaped() ) . $this->view->pages( [ $page ], false )
		) : '';
	}

	private function firstQuestions(): string {
		$questions = $this->slice( true, new Paging( self::FIRST_QUESTIONS + 1 ) )->items;
		if ( !$questions ) {
			return '';
		}
		$all = Topic::specialPage( $this->topic->id, 'questions' );
		return $this->view->heading( 'questions' )
			. $this->view->pages( array_slice( $questions, 0, self::FIRST_QUESTIONS ), true )
			. ( count( $questions ) > self::FIRST_QUESTIONS
				? $this->view->lists->linkButton( $all, [], 'footpath-topics-all-questions' )
				: '' );
	}

	/** @param Slice<NamedPage> $slice */
	private function paged( Slice $slice, bool $questions ): string {
		return ( $slice->items ? $this->view->heading( $questions ? 'questions' : 'pages' ) : '' )
			. $this->view->pages( $slice->items, $questions )
			. $slice->navigation( $this->view->lists->context );
	}

	/** @return Slice<NamedPage> */
	private function slice( bool $questions, Paging $paging ): Slice {
		$reader = $this->view->lists->context->getAuthority();
		return $this->pages->slice( $this->view->tree->leaves( $this->topic ), $questions, $reader, $paging );
	}

	private function paging(): Paging {
		return Paging::fromRequest( $this->view->lists->context->getRequest(), ListPage::DEFAULT_LIMIT );
	}
}
